# Part of ./dev: each need_* function gets what is missing. None reads stdin or writes to stdout.

readonly WORDPRESS_URL=https://wordpress.org/wordpress-7.0.4.zip
readonly WOOCOMMERCE_URL=https://downloads.wordpress.org/plugin/woocommerce.10.9.1.zip
readonly WP_CLI_URL=https://github.com/wp-cli/wp-cli/releases/download/v2.10.0/wp-cli-2.10.0.phar
readonly RUSTUP_URL=https://sh.rustup.rs
readonly MAGO_VERSION=1.29.0

say() {
    echo "dev: $*" >&2
}

die() {
    say "$@"
    exit 1
}

# Takes a command, a PHP module as ext-NAME, or libclang.
have() {
    case $1 in
        ext-*) have php && grep -qix "${1#ext-}" <<<"$(php -m)" ;;
        libclang) [[ -n ${LIBCLANG_PATH:-} ]] || compgen -G '/usr/lib/llvm-*/lib/libclang.so' >/dev/null ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

# Takes THING:PACKAGE pairs, and installs the packages of the things that are missing.
need() {
    local pair missing=()
    for pair; do
        have "${pair%%:*}" || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    have apt-get || die "Please install the equivalents of these Debian packages: ${missing[*]}"
    say "Installing ${missing[*]}"
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" bash "$root/tests/dev/apt-install.sh" "${missing[@]}" >&2 </dev/null
}

download() {
    curl --fail --silent --show-error --location --proto '=https' --connect-timeout 5 \
        --speed-limit 1000 --speed-time 30 --output "$2" "$1"
}

need_rust() {
    need php:php-cli php-config:php-dev cc:build-essential libclang:libclang-dev
    have cargo && return
    need curl:curl update-ca-certificates:ca-certificates
    say "Installing Rust with rustup"
    download "$RUSTUP_URL" - | sh -s -- -y --no-modify-path >&2 || die "Rust could not be installed; see $RUSTUP_URL"
}

# A relative CARGO_TARGET_DIR is taken from the checkout, where cargo runs.
need_extension() {
    if [[ -z ${SUPPLYLINE_EXTENSION:-} ]]; then
        need_rust
        SUPPLYLINE_EXTENSION=$(cd "$root" && realpath -m "${CARGO_TARGET_DIR:-target}/release/libsupplyline.so")
        (cd "$root" && cargo build --release --locked >&2 </dev/null)
    fi
    need php:php-cli
    [[ -f $SUPPLYLINE_EXTENSION ]] || die "There is no extension at $SUPPLYLINE_EXTENSION"
    SUPPLYLINE_EXTENSION=$(realpath "$SUPPLYLINE_EXTENSION")
    export SUPPLYLINE_EXTENSION
}

need_sandbox() {
    need php:php-cli ext-mysqli:php-mysql ext-curl:php-curl ext-dom:php-xml setpriv:util-linux
    [[ -n ${SUPPLYLINE_MYSQL:-} ]] || need mariadbd:mariadb-server
}

# Takes a name in the cache and the address of a file, or of a zip that holds a folder of that name.
fetch_release() {
    [[ -e $SUPPLYLINE_CACHE/$1 ]] && return
    need curl:curl update-ca-certificates:ca-certificates unzip:unzip || return
    say "Downloading $2"
    local work status=0
    mkdir -p "$SUPPLYLINE_CACHE"
    work=$(mktemp -d "$SUPPLYLINE_CACHE/download.XXXXXX") || return
    # Moved into place only when whole, so that an interrupted download is not taken for a release.
    case $2 in
        *.zip) download "$2" "$work/zip" && unzip -q "$work/zip" -d "$work" ;;
        *) download "$2" "$work/$1" ;;
    esac && mv -T "$work/$1" "$SUPPLYLINE_CACHE/$1" || status=$?
    rm -rf "$work"
    return "$status"
}

# Tries once a run. Fails where the releases are absent and cannot be downloaded.
fetch_releases() {
    [[ -z ${releases_are_unavailable:-} ]] || return
    fetch_release wordpress "$WORDPRESS_URL" &&
        fetch_release woocommerce "$WOOCOMMERCE_URL" &&
        fetch_release wp-cli.phar "$WP_CLI_URL" &&
        return
    releases_are_unavailable=yes
    say "WordPress, WooCommerce and WP-CLI are not all in $SUPPLYLINE_CACHE and could not be downloaded."
    say "Going on with what needs only PHP and the database."
    return 1
}

need_shop_if_possible() {
    fetch_releases || return 0
    local version
    version=$(php -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;')
    need nginx:nginx-light "php-fpm$version:php$version-fpm" ext-mbstring:php-mbstring ext-gd:php-gd
}

need_mago() {
    local tools=$SUPPLYLINE_CACHE/tools
    [[ -x $tools/bin/mago ]] && return
    need_rust
    say "Building Mago, which takes some minutes"
    CARGO_PROFILE_RELEASE_LTO=off cargo install "mago@$MAGO_VERSION" --locked --root "$tools" >&2 </dev/null
}
