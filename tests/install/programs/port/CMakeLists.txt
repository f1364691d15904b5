add_qml_program(port)
