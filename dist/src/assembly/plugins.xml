<?xml version="1.0" encoding="UTF-8"?>
<!-- Unpacks over a DataX home. SAP's licence forbids handing its driver on. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugins</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${root.directory}/target/datax/plugin</directory>
      <outputDirectory>plugin</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <!-- With an entry for one of DataX's own folders, tar would reset its owner, or replace it if it is a link. -->
      <includes>
        <include>%regex[[^/\\]+[/\\].+]</include>
        <include>job.schema.json</include>
        <include>THIRD-PARTY.txt</include>
      </includes>
      <excludes>
        <exclude>**/ngdbc*.jar</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
