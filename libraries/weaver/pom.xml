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

  <artifactId>evenstep-weaver</artifactId>
  <name>Evenstep weaver</name>
  <description>Rewrites a game's bytecode so that the engine can save its state with no code from the game</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
    <test.jvm>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-net</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.dyn4j</groupId>
      <artifactId>dyn4j</artifactId>
      <version>6.0.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jbox2d</groupId>
      <artifactId>jbox2d-library</artifactId>
      <version>2.2.1.1</version>
      <scope>test</scope>
    </dependency>
    <!-- One substitute calls it, and is copied only into a game that has it. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>1.14.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.ashley</groupId>
      <artifactId>ashley</artifactId>
      <version>1.7.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.mojo</groupId>
      <artifactId>animal-sniffer</artifactId>
      <version>1.28</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>system</id>
      <dependencies>
        <dependency>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>kotlin-compiler-embeddable</artifactId>
          <version>2.2.21</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.evenstep</groupId>
          <artifactId>evenstep-browser-check</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.android.tools</groupId>
          <artifactId>r8</artifactId>
          <version>9.5.29</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.toasttab.android</groupId>
          <artifactId>gummy-bears-api-26</artifactId>
          <version>0.15.0</version>
          <classifier>coreLib2</classifier>
          <type>signature</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
