plugins {
    application
    id("dev.evenstep") version "0.1.0-SNAPSHOT"
}

repositories {
    mavenLocal()
    mavenCentral()
}

dependencies {
    implementation(platform("dev.evenstep:evenstep-bom:0.1.0-SNAPSHOT"))
    implementation("dev.evenstep:evenstep-gdx")
    implementation("com.badlogicgames.gdx:gdx-backend-lwjgl3:1.14.2")
    runtimeOnly("com.badlogicgames.gdx:gdx-platform:1.14.2:natives-desktop")

    testImplementation("dev.evenstep:evenstep-testkit")
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
    testImplementation("org.assertj:assertj-core:3.27.7")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher:1.14.5")
}

application {
    mainClass = "dev.evenstep.examples.shooter.Main"
}

tasks.test {
    useJUnitPlatform()
}
