quince_python_tests(manual)
