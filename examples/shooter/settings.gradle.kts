pluginManagement {
    repositories {
        mavenLocal()
        mavenCentral()
    }
}

rootProject.name = "shooter"
