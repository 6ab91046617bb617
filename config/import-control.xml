<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN" "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Dependencies point down. Only the bridge, the entry classes and the runner know DataX. -->
<import-control pkg="(datax\.connectors|com\.alibaba\.datax)" regex="true">
  <allow pkg="java"/>
  <allow pkg="javax"/>
  <allow pkg="org.jspecify"/>
  <allow pkg="org.slf4j"/>
  <allow pkg="com.fasterxml.jackson.core"/>

  <!-- lib/datax-api -->
  <subpackage name="common">
    <allow pkg="com.alibaba.datax.common"/>
  </subpackage>
  <!-- The entry classes -->
  <subpackage name="plugin">
    <allow pkg="com.alibaba.datax.common.spi"/>
    <allow pkg="datax.connectors"/>
  </subpackage>

  <subpackage name="(error|row)" regex="true">
    <allow pkg="datax\.connectors\.(error|row)" regex="true"/>
  </subpackage>
  <subpackage name="options">
    <allow pkg="datax\.connectors\.(error|row|options)" regex="true"/>
  </subpackage>
  <subpackage name="spi">
    <allow pkg="datax\.connectors\.(error|row|options|spi)" regex="true"/>
  </subpackage>
  <subpackage name="bridge">
    <allow pkg="datax\.connectors\.(error|row|options|spi|bridge)" regex="true"/>
    <allow pkg="ch.qos.logback"/>
    <allow pkg="com.alibaba.datax.common"/>
  </subpackage>
  <subpackage name="format">
    <allow pkg="datax\.connectors\.(error|row|options|format)" regex="true"/>
    <allow pkg="org.apache.avro"/>
  </subpackage>
  <subpackage name="kafka">
    <allow pkg="datax\.connectors\.(error|row|options)" regex="true"/>
    <allow pkg="org.apache.kafka"/>
    <allow pkg="org.ietf.jgss"/>
  </subpackage>
  <subpackage name="jdbc">
    <allow pkg="datax\.connectors\.(error|row|options|spi|jdbc)" regex="true"/>
  </subpackage>
  <subpackage name="(hana|mysql)" regex="true">
    <allow pkg="datax\.connectors\.(error|row|options|jdbc|hana|mysql)" regex="true"/>
  </subpackage>
  <subpackage name="postgresql">
    <allow pkg="datax\.connectors\.(error|row|options|jdbc|postgresql)" regex="true"/>
    <allow pkg="org.postgresql"/>
  </subpackage>

  <subpackage name="csvreader">
    <allow pkg="datax\.connectors\.(error|row|options|spi|csvreader)" regex="true"/>
    <allow pkg="org.apache.commons.compress"/>
  </subpackage>
  <subpackage name="kafka(reader|writer)" regex="true">
    <allow pkg="datax\.connectors\.(error|row|options|spi|kafka|kafkareader|kafkawriter)" regex="true"/>
    <!-- No plugin knows a single format's package. -->
    <allow pkg="datax.connectors.format" exact-match="true"/>
    <allow pkg="org.apache.kafka"/>
  </subpackage>
  <subpackage name="jdbc(reader|writer)" regex="true">
    <allow pkg="datax\.connectors\.(options|jdbc|postgresql|mysql)" regex="true"/>
  </subpackage>
  <subpackage name="hana(reader|writer)" regex="true">
    <allow pkg="datax\.connectors\.(error|row|options|spi|jdbc|hana|hanareader|hanawriter)" regex="true"/>
  </subpackage>

  <subpackage name="runner">
    <allow pkg="datax.connectors.runner"/>
    <allow pkg="com.alibaba.datax.common"/>
    <allow pkg="org.apache.spark"/>
  </subpackage>
  <subpackage name="testing" strategyOnMismatch="allowed"/>
</import-control>
