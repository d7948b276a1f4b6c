<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.evenstep</groupId>
    <artifactId>evenstep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>evenstep-testkit</artifactId>
  <name>Evenstep testkit</name>
  <description>A seeded network simulator that drives the real engine, and a determinism check</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
    <test.forks>2</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-games</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
