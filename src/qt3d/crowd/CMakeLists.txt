target_sources(ClipKitQt3D PRIVATE crowd.cpp crowd.h instancebuffer.cpp instancebuffer.h)

clipkit_public_header(crowd.h Crowd)
