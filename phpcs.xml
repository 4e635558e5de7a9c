<?xml version="1.0" encoding="UTF-8"?>
<ruleset name="Supplyline">
    <file>php-plugin</file>
    <file>tests</file>
    <arg name="extensions" value="php"/>
    <arg name="basepath" value="."/>
    <arg value="s"/>

    <rule ref="PSR12"/>
    <rule ref="Generic.Files.LineLength">
        <properties>
            <property name="lineLimit" value="120"/>
            <property name="absoluteLineLimit" value="120"/>
        </properties>
    </rule>

    <!-- WordPress and WooCommerce choose these names. -->
    <rule ref="PSR1.Methods.CamelCapsMethodName">
        <exclude-pattern>php-plugin/src/Checkout/PickerBlock.php</exclude-pattern>
        <exclude-pattern>php-plugin/src/Shipping/Method.php</exclude-pattern>
        <exclude-pattern>tests/support/RedisObjectCache.php</exclude-pattern>
    </rule>
</ruleset>
