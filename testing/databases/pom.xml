<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>datax.connectors</groupId>
    <artifactId>testing</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>testing-databases</artifactId>
  <description>One contract for the stand-in, PostgreSQL and MariaDB, and what only a real server can show</description>

  <dependencies>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>testing-services</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>testing-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>hanareader</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>hanawriter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>jdbcreader</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>jdbcwriter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>runner-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>datax.connectors</groupId>
      <artifactId>datax-api</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- This zone has had days with no midnight, and is not that of the servers. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=America/Sao_Paulo</argLine>
          <!-- A shutdown hook drops the databases on an external server. -->
          <forkedProcessExitTimeoutInSeconds>600</forkedProcessExitTimeoutInSeconds>
          <systemPropertyVariables>
            <root.directory>${root.directory}</root.directory>
          </systemPropertyVariables>
          <properties>
            <configurationParameters>jqwik.database =</configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
