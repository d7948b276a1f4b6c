<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.evenstep</groupId>
    <artifactId>evenstep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>evenstep-dist</artifactId>
  <packaging>pom</packaging>
  <description>The archive that players and operators unpack</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-page</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-browser-check</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/archive.xml</descriptor>
              </descriptors>
              <finalName>evenstep-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <outputDirectory>${project.basedir}/target</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
