quince_python_tests()
