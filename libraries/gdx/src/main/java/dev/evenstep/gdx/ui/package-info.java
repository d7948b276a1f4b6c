/** The parts that screens are made of, on scene2d.ui. */
package dev.evenstep.desktop.ui;
