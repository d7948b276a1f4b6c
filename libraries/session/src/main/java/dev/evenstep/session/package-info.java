/** What a person sees and may do in the menu, a room or a replay. It knows no toolkit, so any client can draw it. */
package dev.evenstep.session;
