<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it fixes no version but Evenstep's own. -->
  <groupId>dev.evenstep</groupId>
  <artifactId>evenstep-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Evenstep BOM</name>
  <description>The versions of Evenstep's libraries</description>
  <url>https://evenstep.dev</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Evenstep contributors</name>
    </developer>
  </developers>

  <scm>
    <url>https://evenstep.dev/source</url>
    <connection>scm:git:https://evenstep.dev/source.git</connection>
  </scm>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-net</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-session</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-gdx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-web</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-browser-check</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.evenstep</groupId>
        <artifactId>evenstep-games</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- It has nothing to format, but 'mvn spotless:apply' must find the plugin in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
