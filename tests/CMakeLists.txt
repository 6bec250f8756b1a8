# One folder for each part of the product.
