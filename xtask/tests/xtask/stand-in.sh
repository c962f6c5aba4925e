#!/bin/sh
# Plays whichever program it is called as, on the pretend machine of tasks.rs.
PATH=/usr/bin:/bin
call="${0##*/} $*"
echo "$call" >>"$HOME/calls"
if [ "$SCONCE_VALIDATE" = 1 ] && [ -d "$VK_LAYER_PATH" ] && [ -f "$VK_ADD_DRIVER_FILES" ]; then
    echo "validated $call" >>"$HOME/calls"
fi

case $call in
"cargo build"*)
    for name in sconce xtask-capture; do
        printf '{"target":{"name":"%s"},"profile":{"test":false},"executable":"%s"}\n' $name "$HOME/bin/$name"
    done
    ;;
"cargo metadata"*) printf '{"target_directory":"%s"}\n' "$HOME" ;;
"cargo test"*) [ ! -e "$HOME/tests-fail" ] ;;
"sconce doctor") [ -e "$HOME/has-gpu" ] ;;
"id -u") if [ -e "$HOME/is-root" ]; then echo 0; else echo 1000; fi ;;
"micromamba create"*)
    while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/share/vulkan/icd.d" "$2/share/vulkan/explicit_layer.d"
    touch "$2/share/vulkan/icd.d/lvp_icd.json"
    if [ -e "$HOME/interrupt" ]; then
        touch "$2/remnant"
        exit 130
    fi
    ;;
esac
