<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>datax.connectors</groupId>
    <artifactId>datax-connectors</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dist</artifactId>
  <packaging>pom</packaging>
  <description>Builds the trees and archives in the root's target folder</description>

  <!-- These only order the build. A new plugin is added here and in package.xml. -->
  <dependencies>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>csvreader</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>kafkawriter</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>runner-local</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>stale-trees</id>
            <configuration>
              <filesets combine.self="override">
                <fileset>
                  <directory>${root.directory}/target</directory>
                  <includes>
                    <include>datax/**</include>
                    <include>standalone/**</include>
                    <include>datax-connectors-*.tar.gz</include>
                  </includes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <outputDirectory>${root.directory}/target</outputDirectory>
        </configuration>
        <!-- In this order: each reads the tree of the one before. -->
        <executions>
          <execution>
            <id>plugin-folder</id>
            <configuration>
              <descriptors>
                <descriptor>${root.directory}/package.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>standalone-tree</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>standalone</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <descriptors>
                <descriptor>src/assembly/standalone-tree.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>archives</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>datax-connectors-${project.version}</finalName>
              <descriptors>
                <descriptor>src/assembly/plugins.xml</descriptor>
                <descriptor>src/assembly/standalone.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
