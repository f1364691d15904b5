add_qml_program(character)
add_pip(character)
