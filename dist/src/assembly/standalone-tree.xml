<?xml version="1.0" encoding="UTF-8"?>
<!-- target/standalone: the runner and all plugins. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>standalone-tree</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${root.directory}/runner/local/target/standalone/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${root.directory}/runner/local/target/standalone/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${root.directory}/target/datax</directory>
      <outputDirectory>.</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
