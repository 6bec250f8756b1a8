# Each folder is one framework. They use only the runtime's public interface.
file(GLOB frameworks CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS frameworks)
  cmake_path(GET list_file PARENT_PATH framework)
  add_subdirectory(${framework})
endforeach()
