<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>datax.connectors</groupId>
    <artifactId>datax-connectors</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>datax-bridge</artifactId>
  <description>What a source and a sink implement, and the code that runs them as DataX plugins</description>

  <dependencies>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>datax-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <!-- The oldest version that DataX provides. -->
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.0.13</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>options</artifactId>
    </dependency>
  </dependencies>
</project>
