"""Hands each IP packet that is routed to the TUN device `delay` back to it, unchanged and late.

Usage: delay.py NEAR_MS FAR_MS FAR_NETWORK...
A packet from or to a far network takes FAR_MS, and any other NEAR_MS.
"""

import fcntl
import functools
import heapq
import ipaddress
import os
import select
import struct
import sys
import time

TUNSETIFF = 0x400454CA
IFF_TUN, IFF_NO_PI = 0x0001, 0x1000

near, far = (int(millis) / 1000 for millis in sys.argv[1:3])
far_networks = [ipaddress.ip_network(text) for text in sys.argv[3:]]


@functools.cache
def is_far(address):
    return any(ipaddress.ip_address(address) in network for network in far_networks)


def delay(packet):
    ends = (packet[12:16], packet[16:20]) if packet[0] >> 4 == 4 else (packet[8:24], packet[24:40])
    return far if any(map(is_far, ends)) else near


tun = os.open("/dev/net/tun", os.O_RDWR)
fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH22x", b"delay", IFF_TUN | IFF_NO_PI))
print("ready", flush=True)

in_flight = []
while True:
    wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else None
    if select.select([tun], [], [], wait)[0]:
        packet = os.read(tun, 65536)
        heapq.heappush(in_flight, (time.monotonic() + delay(packet), packet))
    while in_flight and in_flight[0][0] <= time.monotonic():
        os.write(tun, heapq.heappop(in_flight)[1])
