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

  <artifactId>evenstep-page</artifactId>
  <description>The bundled games as a web page</description>

  <dependencies>
    <!-- TeaVM compiles these into the page. A program that serves it needs none of them. -->
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-presentation</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-web</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>${teavm.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-core</artifactId>
      <version>${teavm.version}</version>
      <optional>true</optional>
    </dependency>
    <!-- Whoever serves the page offers WebTransport with this. -->
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http3</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <executions>
          <execution>
            <phase>${page.phase}</phase>
            <goals>
              <goal>compile</goal>
              <goal>copy-webassembly-gc-runtime</goal>
            </goals>
            <configuration>
              <mainClass>dev.evenstep.page.PageMain</mainClass>
              <targetType>WEBASSEMBLY_GC</targetType>
              <targetDirectory>${project.build.outputDirectory}/dev/evenstep/page/site</targetDirectory>
              <targetFileName>page.wasm</targetFileName>
              <runtimeFileName>page.wasm-runtime.js</runtimeFileName>
              <optimizationLevel>ADVANCED</optimizationLevel>
              <minifying>true</minifying>
              <!-- Without this, a null or an index out of bounds is not caught as it is on the JVM. -->
              <strict>true</strict>
              <transformers>
                <transformer>dev.evenstep.page.FormatterRemover</transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
