# The runner behind `quince test`.
