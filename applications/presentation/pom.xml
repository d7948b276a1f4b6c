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

  <artifactId>evenstep-presentation</artifactId>
  <description>The bundled games' pictures, sounds and controls, as the window and the web page share them</description>

  <dependencies>
    <!-- For its canvas, and for the vectors, colours and key codes of libGDX. -->
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-gdx</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-games</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
