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

  <artifactId>evenstep-gdx</artifactId>
  <name>Evenstep screens for libGDX</name>
  <description>Screens for an online libGDX game: hosting, joining, the lobby, pauses, endings and replays</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
    <test.jvm>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-session</artifactId>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <!-- For the default skin's typeface. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-freetype</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-freetype-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
      <scope>runtime</scope>
    </dependency>
    <!-- Only DesktopLauncher and DesktopWindow use it, and a game brings its own backend. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
