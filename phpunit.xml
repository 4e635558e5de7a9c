<?xml version="1.0" encoding="UTF-8"?>
<!-- Run through ./dev test, which gives each suite its own process: the shop suite loads WordPress into it. -->
<phpunit bootstrap="tests/bootstrap.php" cacheResult="false" colors="true" failOnRisky="true" failOnWarning="true">
    <testsuites>
        <testsuite name="extension">
            <directory>tests/extension</directory>
        </testsuite>
        <testsuite name="shop">
            <directory>tests/shop</directory>
        </testsuite>
    </testsuites>
</phpunit>
