quince_python_tests(trace)
