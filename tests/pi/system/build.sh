#!/usr/bin/env bash
# Builds the guest's disk, kernel and initramfs into a folder, from Debian's packages and a wheel of lgpio. Needs root.
# Usage: build.sh LGPIO_WHEEL FOLDER
set -euo pipefail
umask 022

here=$(dirname "$(readlink -f "$0")")
wheel=$1
output=$2
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
root=$work/root

# python3-venv and mosquitto are left out, for the installer to find missing. They and the kernel's source are only fetched.
bootstrap() {
    local packages=(systemd-sysv udev kmod dbus sudo procps python3 apt-utils xz-utils)
    packages+=(linux-image-amd64 linux-headers-amd64 make initramfs-tools)
    # shellcheck disable=SC2016  # mmdebstrap gives each hook the root as $1.
    mmdebstrap --quiet --variant=minbase --architectures=amd64 --include="${packages[*]}" \
        --customize-hook='chroot "$1" apt-get clean' \
        --customize-hook='APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get install -qq --download-only python3-venv mosquitto linux-source-6.1' \
        --customize-hook='mkdir "$1/srv/apt" && mv "$1"/var/cache/apt/archives/*.deb "$1/srv/apt"' \
        bookworm "$root"
    cp -r "$here/root/." "$root"
}

# Debian's kernel has no gpio-sim, so it is built from that kernel's own source, under the name of a Pi 5's driver.
build_drivers() {
    local release source=linux-source-6.1 folder=$root/usr/src/drivers
    release=$(ls "$root/lib/modules")
    cp -r "$here/drivers" "$folder"
    dpkg-deb --extract "$root/srv/apt/$source"_*.deb "$work/source"
    rm "$root/srv/apt/$source"_*.deb
    tar --extract --file "$work/source/usr/src/$source.tar.xz" --directory "$folder" --transform 's,.*/,,' \
        "$source"/{drivers/gpio/gpio-sim.c,drivers/gpio/gpiolib.h,kernel/irq/irq_sim.c}
    # A module may not call irq_to_desc.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$folder/irq_sim.c"
    # See persist.h.
    sed -i -e '/^#include "gpiolib.h"/a #include "persist.h"' \
        -e '/^static void gpio_sim_free/,/^}/s/__assign_bit/if (!stays_driven(chip, offset)) &/' "$folder/gpio-sim.c"
    chroot "$root" make --silent -C "/lib/modules/$release/build" M=/usr/src/drivers modules
    install -D -t "$root/lib/modules/$release/extra" "$folder"/*.ko
    chroot "$root" depmod "$release"
    chroot "$root" update-initramfs -u
}

# The only source that apt knows is a folder, which holds those two and a python3-lgpio made of the wheel.
make_apt_source() {
    local package=$work/python3-lgpio
    mkdir -p "$package/DEBIAN"
    python3 -m zipfile --extract "$wheel" "$package/usr/lib/python3/dist-packages"
    printf '%s\n' "Package: python3-lgpio" "Version: 0" "Architecture: amd64" "Maintainer: Buzzboard" \
        "Description: lgpio, from its wheel" >"$package/DEBIAN/control"
    dpkg-deb --build "$package" "$root/srv/apt"
    chroot "$root" env -C /srv/apt apt-ftparchive packages . >"$root/srv/apt/Packages"
    echo "deb [trusted=yes] file:/srv/apt ./" >"$root/etc/apt/sources.list"
}

set_up_as_a_pi() {
    echo raspberrypi >"$root/etc/hostname"
    echo "127.0.0.1 localhost raspberrypi" >"$root/etc/hosts"
    : >"$root/etc/resolv.conf"
    chroot "$root" groupadd --system gpio
    chroot "$root" useradd --create-home pi
    echo "pi ALL=(ALL) NOPASSWD: ALL" >"$root/etc/sudoers.d/pi"
    chroot "$root" systemctl enable --quiet header.service tests.service
    # Upkeep by the calendar would begin when the tests move the clock.
    chroot "$root" systemctl mask --quiet timers.target getty.target
}

bootstrap
build_drivers
make_apt_source
set_up_as_a_pi
cp "$root"/boot/vmlinuz-* "$output/kernel"
cp "$root"/boot/initrd.img-* "$output/initramfs"
mkfs.ext4 -q -E lazy_itable_init=0 -d "$root" "$output/disk" 3G
chown --recursive --reference="$output" "$output"
