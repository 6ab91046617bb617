<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>datax.connectors</groupId>
    <artifactId>datax-connectors</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>testing</artifactId>
  <packaging>pom</packaging>
  <description>Throw-away services and what runs against them; none of it is shipped</description>

  <modules>
    <module>broker</module>
    <module>old-broker</module>
    <module>connect-worker</module>
    <module>debezium</module>
    <module>registry</module>
    <module>harness</module>
    <module>hana-stand-in</module>
    <module>spark</module>
    <module>services</module>
    <module>demo</module>
    <module>benchmark</module>
    <module>docs</module>
    <module>e2e</module>
    <module>faults</module>
    <module>databases</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <slf4j.version>1.7.36</slf4j.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>datax.connectors</groupId>
        <artifactId>testing-services</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>datax.connectors</groupId>
        <artifactId>testing-hana-stand-in</artifactId>
        <version>${project.version}</version>
      </dependency>
      <!-- No host provides it here. -->
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
        <scope>compile</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- A module that runs as a process of its own names this plugin; that writes target/classpath.txt. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>class-path</id>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputFile>${project.build.directory}/classpath.txt</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>hana-express</id>
      <modules>
        <module>hana-express</module>
      </modules>
    </profile>
    <profile>
      <id>hadoop</id>
      <modules>
        <module>hadoop</module>
      </modules>
    </profile>
  </profiles>
</project>
