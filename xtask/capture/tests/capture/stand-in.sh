#!/bin/sh
# Plays `sconce render SCENE --out FILE`, for a SCENE that is already a picture.
exec cp "$2" "$4"
