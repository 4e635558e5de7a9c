<?xml version="1.0" encoding="UTF-8"?>
<!-- Run through ./dev test, which gives each suite its own process: the shop and browser suites load WordPress. -->
<phpunit bootstrap="tests/bootstrap.php" cacheResult="false" colors="true" failOnRisky="true" failOnWarning="true">
    <testsuites>
        <testsuite name="extension">
            <directory>tests/extension</directory>
        </testsuite>
        <testsuite name="shop">
            <directory>tests/shop</directory>
        </testsuite>
        <testsuite name="browser">
            <directory>tests/browser</directory>
        </testsuite>
    </testsuites>
</phpunit>
