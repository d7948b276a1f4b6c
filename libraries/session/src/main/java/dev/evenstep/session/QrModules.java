package dev.evenstep.session;

import io.nayuki.qrcodegen.QrCode;

/** The squares of a link's QR code, with the light margin that a camera needs around them. */
public final class QrModules {
    private static final int QUIET_ZONE = 3;

    private final QrCode code;

    /** A screen is clean and lit, so the least error correction does, and gives the largest squares. */
    public QrModules(String link) {
        code = QrCode.encodeText(link, QrCode.Ecc.LOW);
    }

    /** How many there are each way. */
    public int size() {
        return code.size + 2 * QUIET_ZONE;
    }

    /** {@code y} counts down. All outside the code is light. */
    public boolean isDark(int x, int y) {
        return code.getModule(x - QUIET_ZONE, y - QUIET_ZONE);
    }
}
