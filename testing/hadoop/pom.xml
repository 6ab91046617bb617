<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>datax.connectors</groupId>
    <artifactId>testing</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>testing-hadoop</artifactId>
  <packaging>pom</packaging>
  <description>The Hadoop examples on real servers; built only under the profile hadoop</description>

  <modules>
    <module>tether</module>
    <module>hdfs</module>
    <module>hbase</module>
    <module>alluxio</module>
    <module>examples</module>
  </modules>

  <properties>
    <hadoop.version>3.4.1</hadoop.version>
    <hbase.version>2.5.12-hadoop3</hbase.version>
    <alluxio.version>2.9.3</alluxio.version>
  </properties>
</project>
