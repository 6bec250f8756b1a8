quince_python_tests()
# Both kinds of installation write their manifest into the build folder.
set_tests_properties(package/install package/builds package/deb PROPERTIES RESOURCE_LOCK install)
