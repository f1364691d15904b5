add_qml_program(items)
