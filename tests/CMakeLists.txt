# One folder for each part of the product.
add_subdirectory(harness)
add_subdirectory(runtime)
add_subdirectory(foundation)
add_subdirectory(trace)
add_subdirectory(link)
add_subdirectory(package)
add_subdirectory(tool)
add_subdirectory(docs)
