# Part of ./dev: the suites of `./dev test`. A failed check does not stop the later ones.

failed=()
skipped=()

check() {
    local name=$1
    shift
    say "Checking: $name"
    # The check is told to stop if this shell is terminated.
    setpriv --pdeathsig TERM "$@" || failed+=("$name")
}

suite_lint() {
    need_rust
    need phpcs:php-codesniffer
    check rustfmt cargo fmt --check
    check clippy cargo clippy --all-targets --locked -- -D warnings
    check phpcs phpcs
    if ! fetch_releases; then
        skipped+=("mago (needs WordPress and WooCommerce)")
        return
    fi
    need_mago
    mkdir -p target/includes
    ln -sfn "$SUPPLYLINE_CACHE/wordpress" target/includes/wordpress
    ln -sfn "$SUPPLYLINE_CACHE/woocommerce" target/includes/woocommerce
    check mago "$SUPPLYLINE_CACHE/tools/bin/mago" analyze
}

suite_rust() {
    need_rust
    check "Rust tests" cargo test --locked "$@"
}

suite_extension() {
    need_sandbox
    need vsftpd:vsftpd ext-soap:php-soap
    ((EUID == 0)) || need bwrap:bubblewrap
    run_phpunit extension "$@"
}

suite_shop() {
    need_sandbox
    need_shop_if_possible
    if fetch_releases; then
        need redis-server:redis-server ext-redis:php-redis zip:zip unzip:unzip
    else
        skipped+=("the shop tests (need WordPress and WooCommerce)")
    fi
    run_phpunit shop "$@"
}

suite_browser() {
    need_sandbox
    need_shop_if_possible
    if fetch_releases; then
        need chromium:chromium chromedriver:chromium-driver
    else
        skipped+=("the browser tests (need WordPress and WooCommerce)")
    fi
    run_phpunit browser "$@"
}

suite_chaos() {
    fetch_releases || skipped+=("the fault run's check of overselling (needs WordPress and WooCommerce)")
    check "fault run" "$root/dev" chaos --seed 1 --orders 200 "$@"
}

run_phpunit() {
    local suite=$1 name_skipped=--display-skipped
    shift
    need phpunit:phpunit
    need_extension
    [[ $(phpunit --version) == 'PHPUnit 9.'* ]] && name_skipped=--verbose
    check "$suite tests" php -d "extension=$SUPPLYLINE_EXTENSION" -d memory_limit=-1 "$(command -v phpunit)" \
        --testsuite "$suite" "$name_skipped" "$@"
}

run_suites() {
    cd "$root"
    trap 'exit 130' INT
    if (($# == 0)); then
        suite_lint
        suite_rust
        suite_extension
        suite_shop
        suite_browser
        suite_chaos
    else
        declare -F "suite_$1" >/dev/null ||
            die "There is no suite '$1'. Choose lint, rust, extension, shop, browser or chaos."
        "suite_$1" "${@:2}"
    fi
    local name
    for name in "${skipped[@]}"; do say "Skipped: $name"; done
    for name in "${failed[@]}"; do say "Failed: $name"; done
    ((${#failed[@]} == 0)) && say "Passed."
}
