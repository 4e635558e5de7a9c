# Part of ./dev: what `./dev package` puts in dist/. The extension fits only the PHP version that it is built against.

package() {
    need_extension
    need zip:zip strip:binutils
    local version php
    version=$(php -d "extension=$SUPPLYLINE_EXTENSION" -r 'echo phpversion("supplyline");')
    php=$(php -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;')
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    umask 022
    mkdir "$work/dist"

    strip -o "$work/supplyline.so" "$SUPPLYLINE_EXTENSION"
    chmod 644 "$work/supplyline.so"
    cp "$work/supplyline.so" "$work/dist/supplyline-$version-php$php-$(uname -m).so"
    cp -R --no-preserve=mode "$root/php-plugin" "$work/supplyline"
    mkdir "$work/supplyline/languages"
    php "$root/tests/dev/messages.php" >"$work/supplyline/languages/engine.php"
    (cd "$work" && zip -qrX "dist/supplyline-$version.zip" supplyline)
    if have dpkg-deb && have phpenmod; then
        package_deb "$version" "$php"
    else
        say "Left out the .deb, which needs Debian's or Ubuntu's own PHP."
    fi
    mkdir -p "$root/dist"
    cp "$work"/dist/* "$root/dist"
    (cd "$work" && printf '%s\n' dist/*)
}

package_deb() {
    local version=$1 php=$2 tree=$work/deb folder libc
    folder=$(php -n -r 'echo PHP_EXTENSION_DIR;')
    libc=$(getconf GNU_LIBC_VERSION)
    install -D -m 644 "$work/supplyline.so" "$tree$folder/supplyline.so"
    mkdir -p "$tree/DEBIAN" "$tree/etc/php/$php/mods-available"
    printf '; priority=20\nextension=supplyline.so\n' >"$tree/etc/php/$php/mods-available/supplyline.ini"
    cat >"$tree/DEBIAN/control" <<CONTROL
Package: php$php-supplyline
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: Supplyline
Section: php
Priority: optional
Depends: php$php-common, phpapi-${folder##*/}, libc6 (>= ${libc#* }), libgcc-s1
Description: Keeps a WooCommerce store in step with its distributors
CONTROL
    # PHP-FPM and Apache watch these triggers, and restart.
    printf "activate-noawait /etc/php/$php/%s/conf.d\n" fpm apache2 >"$tree/DEBIAN/triggers"
    printf '#!/bin/sh\n[ "$1" != configure ] || phpenmod -v %s supplyline\n' "$php" >"$tree/DEBIAN/postinst"
    printf '#!/bin/sh\n[ "$1" != remove ] || phpdismod -v %s supplyline\n' "$php" >"$tree/DEBIAN/prerm"
    chmod 755 "$tree"/DEBIAN/{postinst,prerm}
    dpkg-deb --root-owner-group --build "$tree" "$work/dist" >&2
}
