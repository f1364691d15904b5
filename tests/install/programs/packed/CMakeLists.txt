add_qml_program(packed)
clipkit_add_clips(packed PREFIX /clips ABSOLUTE_TOLERANCE 0.01 FILES slide.csv)
