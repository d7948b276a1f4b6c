/** Keys, gamepads and the pointer, as named actions. */
package dev.evenstep.presentation.input;
