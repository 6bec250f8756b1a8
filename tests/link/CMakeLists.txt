quince_python_tests(driver archives images compact merge)
