package dev.evenstep.examples.chip8;

import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Toolkit;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.concurrent.CompletableFuture;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Shows the display and a line of status, and updates the match from Swing's thread. */
final class Window extends JComponent {
    private static final int SCALE = 10;
    private static final int STATUS_HEIGHT = 28;
    private static final Color DARK = new Color(0x101820);
    private static final Color LIT = new Color(0xF2C14E);
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

    private final Netplay<Chip8> net;

    private Window(Netplay<Chip8> net) {
        this.net = net;
        setPreferredSize(new Dimension(Display.WIDTH * SCALE, Display.HEIGHT * SCALE + STATUS_HEIGHT));
    }

    /** Returns when the player has closed the window, or has been refused. */
    static void play(String title, Netplay<Chip8> net, Keypad keypad) {
        var closed = new CompletableFuture<Void>();
        CompletableFuture.runAsync(() -> new Window(net).open(title, keypad, closed), SwingUtilities::invokeLater)
                .join();
        closed.join();
    }

    private void open(String title, Keypad keypad, CompletableFuture<Void> closed) {
        var frame = new JFrame(title);
        var timer = new Timer(1000 / (Chip8.FRAME_RATE * Chip8.TICKS_PER_FRAME), event -> {
            int shown = net.tick() / Chip8.TICKS_PER_FRAME;
            String status = status();
            net.update();
            if (net.refusal().isPresent() && net.lobby().isEmpty()) {
                frame.dispose();
            } else if (net.tick() / Chip8.TICKS_PER_FRAME != shown || !status().equals(status)) {
                repaint();
            }
        });
        var listener = new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                keypad.releaseAll();
            }

            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
                closed.complete(null);
            }
        };
        frame.addWindowListener(listener);
        frame.addKeyListener(keypad);
        frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        frame.add(this);
        frame.pack();
        frame.setVisible(true);
        timer.start();
    }

    @Override
    protected void paintComponent(Graphics g) {
        int scale = Math.max(1, Math.min(getWidth() / Display.WIDTH, (getHeight() - STATUS_HEIGHT) / Display.HEIGHT));
        int left = (getWidth() - scale * Display.WIDTH) / 2;
        g.setColor(DARK);
        g.fillRect(0, 0, getWidth(), getHeight());
        g.setColor(LIT);
        Display display = net.game().cpu.display;
        for (int y = 0; y < Display.HEIGHT; y++) {
            for (int x = 0; x < Display.WIDTH; x++) {
                if (display.isLit(x, y)) {
                    g.fillRect(left + x * scale, y * scale, scale, scale);
                }
            }
        }
        g.setColor(Color.LIGHT_GRAY);
        g.setFont(FONT);
        g.drawString(status(), 8, getHeight() - 9);
        Toolkit.getDefaultToolkit().sync();
    }

    private String status() {
        if (net.ending().isPresent()) {
            String fault = net.game().cpu.fault;
            return fault.isEmpty() ? net.ending().get().message() : fault;
        } else if (net.isReconnecting()) {
            return "Reconnecting...";
        }
        return switch (net.phase()) {
            case CONNECTING -> "Connecting...";
            case LOBBY -> "Waiting for the other player. The invite is in the terminal.";
            case COUNTDOWN -> "Starting in " + (net.countdown().toSeconds() + 1);
            case CATCHING_UP -> "Catching up...";
            case PLAYING ->
                net.seats().size() == 1
                        ? "Player " + (net.seats().get(0) + 1) + ", ping "
                                + Math.round(net.stats().rttMillis()) + " ms"
                        : "Two players on this keyboard";
            case CLOSED -> net.refusal().map(Refusal::message).orElse("The room has closed.");
        };
    }
}
