/**
 * Reads and classifies network addresses. Read {@link Address} first. {@link AddressPrefix} groups addresses for
 * limits, and {@link DestinationAddressPolicy} says where another machine may send this one.
 */
package dev.evenstep.net.address;
