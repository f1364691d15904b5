add_qml_program(inline)
