<?xml version="1.0" encoding="UTF-8"?>
<!-- target/standalone under one folder. SAP's licence forbids handing its driver on. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>standalone</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${root.directory}/target/standalone/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${root.directory}/target/standalone/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${root.directory}/target/standalone/plugin</directory>
      <outputDirectory>plugin</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <excludes>
        <exclude>**/ngdbc*.jar</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
