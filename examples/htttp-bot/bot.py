#!/usr/bin/env python3
"""Plays one match of blocks over HTTTP. See docs/htttp.md.

usage: bot.py htttp://HOST:PORT#PIN [ROOM]
ROOM is a code, or new?OPTIONS. Default: new?bots=9
"""
import base64, hashlib, json, os, socket, ssl, sys, urllib.parse

COLUMNS, FULL = 10, 1023


def pin_of(certificate):
    """The first 16 bytes of the SHA-256 of the certificate's SubjectPublicKeyInfo, in base32."""
    def span(at):  # Where the content of a DER element starts and ends.
        extra = certificate[at + 1] - 128 if certificate[at + 1] > 128 else 0
        start = at + 2 + extra
        return start, start + (int.from_bytes(certificate[at + 2:start], "big") if extra else certificate[at + 1])

    at = span(span(0)[0])[0]
    for _ in range(6 if certificate[at] == 0xA0 else 5):  # Version, serial, algorithm, issuer, validity, subject.
        at = span(at)[1]
    return base64.b32encode(hashlib.sha256(certificate[at:span(at)[1]]).digest()[:16]).decode()[:26]


class Door:
    def __init__(self, address):
        url = urllib.parse.urlsplit(address.strip())
        if not (url.scheme == "htttp" and url.hostname and url.port and url.fragment):
            sys.exit("Give the address as the server prints it: htttp://HOST:PORT#PIN")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # The pin stands in for both.
        self.socket = tls.wrap_socket(socket.create_connection((url.hostname, url.port), timeout=30))
        if pin_of(self.socket.getpeercert(binary_form=True)) != url.fragment.upper():
            sys.exit("The server's key does not match the pin.")
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input, self.player = self.socket.makefile("rb"), 0

    def read(self):
        """The next message: its status, or None for a pushed state, and its JSON."""
        first, length = self.input.readline().split(), 0
        if not first:
            sys.exit("The server hung up.")
        while header := self.input.readline().strip().lower():
            length = int(header.split(b":")[1]) if header.startswith(b"content-length:") else length
        status, body = None if first[0] == b"STATE" else int(first[1]), json.loads(self.input.read(length))
        if body.get("phase") == "closed":
            sys.exit(body["message"])
        return status, body

    def ask(self, method, path, body="", headers=""):
        head = f"{method} {path} HTTTP/1.0\r\nPlayer-Id: {self.player}\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
        self.socket.sendall((head + body).encode())
        while (message := self.read())[0] is None:
            pass
        return message


def worth(rows, cells):
    """How good the stack is once these cells have fallen straight down onto it."""
    rows = rows + [0] * (44 - len(rows))
    while all(y > 0 and not rows[y - 1] >> x & 1 for x, y in cells):
        cells = [(x, y - 1) for x, y in cells]
    for x, y in cells:
        rows[y] |= 1 << x
    rows = [row for row in rows if row not in (0, FULL)]
    heights = [max((y + 1 for y, row in enumerate(rows) if row >> x & 1), default=0) for x in range(COLUMNS)]
    holes = sum(heights) - sum(bin(row).count("1") for row in rows)
    return -3 * sum(heights) - 8 * holes - 2 * sum(abs(a - b) for a, b in zip(heights, heights[1:]))


def next_keys(board):
    """Turns the piece, or else slides and drops it. A turn may kick it sideways, so the bot looks again after one."""
    cells, plans = board["piece"]["cells"], []
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    for turns in range(4):
        low_x, low_y = min(x for x, _ in cells), min(y for _, y in cells)
        shape = [(x - low_x, y - low_y + bottom) for x, y in cells]
        for column in range(COLUMNS - max(x for x, _ in shape)):
            plans.append((worth(board["rows"], [(x + column, y) for x, y in shape]), -turns, column))
        cells = [(y, -x) for x, y in cells]
    _, turns, column = max(plans)
    if turns and board["piece"]["drop"] > 1:
        return [("ROTATE", "CW")] * -turns
    return [("MOVE", "LEFT" if column < left else "RIGHT")] * abs(column - left) + [("DROP", "HARD")]


def main(address, room="new?bots=9"):
    door = Door(address)
    key = os.environ.get("EVENSTEP_CREATE_KEY", "").strip()
    headers = f"Create-Key: {key}\r\n" if key and room.startswith("new") else ""
    status, joined = door.ask("JOIN", f"/room/{room}{'&' if '?' in room else '?'}name=Python", headers=headers)
    if status >= 400:
        sys.exit(joined["message"])
    door.player, path, sent = joined["player"], "/room/" + joined["room"], 0
    print("Joined room", joined["room"], file=sys.stderr)
    while "ending" not in (state := door.read()[1]):
        board = state.get("board", {})
        if state["phase"] == "lobby" and state["owner"] == door.player:
            seated = [member for member in state["members"] if member["seat"] is not None]
            if len(seated) + state["bots"] == state["seats"] and all(member["ready"] for member in seated):
                door.ask("START", path)
        # A full row is garbage whose hole the server has yet to reveal.
        elif state["phase"] == "playing" and state["applied"] >= sent and board.get("piece") and FULL not in board["rows"]:
            for method, argument in next_keys(board):
                sent = door.ask(method, f"{path}/player/{door.player}", argument)[1].get("action", sent)
    print(json.dumps(state["ending"]))
    door.ask("LEAVE", path)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
    except (OSError, ValueError) as failure:
        sys.exit(f"The connection failed: {failure}")
