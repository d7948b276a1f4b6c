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
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-session</artifactId>
    </dependency>
    <!-- For its vectors, colours and key codes alone. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.version}</version>
    </dependency>
  </dependencies>
</project>
