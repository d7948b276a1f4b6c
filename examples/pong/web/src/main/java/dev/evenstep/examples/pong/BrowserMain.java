package dev.evenstep.examples.pong;

import dev.evenstep.Controls;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.web.FrameLoop;
import dev.evenstep.web.RoomLink;
import dev.evenstep.web.WebClient;
import java.util.HashSet;
import java.util.Set;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;

/** Pong in a browser. It joins the room that its link names, with the same woven classes as the window has. */
public final class BrowserMain {
    private final HTMLDocument page = HTMLDocument.current();
    private final HTMLCanvasElement canvas = (HTMLCanvasElement) page.getElementById("court");
    private final CanvasRenderingContext2D pen = (CanvasRenderingContext2D) canvas.getContext("2d");
    private final Netplay<Pong> net;
    private final Set<String> held = new HashSet<>();

    private BrowserMain(RoomLink link) {
        Controls<Pong> controls =
                (game, input) -> input.putByte(pushes("ArrowUp", "top") - pushes("ArrowDown", "bottom"));
        net = WebClient.ofPage().join(link, Pong.TYPE, controls, new Options()).netplay();

        page.addEventListener("keydown", (KeyboardEvent key) -> press(key.getCode()));
        page.addEventListener("keyup", (KeyboardEvent key) -> held.remove(key.getCode()));
        canvas.addEventListener(
                "pointerdown",
                (MouseEvent finger) -> press(finger.getOffsetY() < canvas.getClientHeight() / 2 ? "top" : "bottom"));
        page.addEventListener("pointerup", event -> held.removeAll(Set.of("top", "bottom")));
        FrameLoop.run(net::update, this::draw);
    }

    public static void main(String[] args) {
        WebClient.linkOfPage().ifPresent(BrowserMain::new);
    }

    private int pushes(String key, String halfOfCourt) {
        return held.contains(key) || held.contains(halfOfCourt) ? 1 : 0;
    }

    private void press(String keyOrHalfOfCourt) {
        held.add(keyOrHalfOfCourt);
        if (net.phase() == Netplay.Phase.LOBBY) {
            net.rematch();
        }
    }

    private void draw() {
        Court court = net.game().court;
        float ahead = court.pause > 0 ? 0 : net.alpha();
        // The court's origin is its centre, and its y points up.
        pen.setTransform(1, 0, 0, -1, Court.WIDTH / 2.0, Court.HEIGHT / 2.0);
        fill("#0f1721", -Court.WIDTH / 2.0, -Court.HEIGHT / 2.0, Court.WIDTH, Court.HEIGHT);
        fill("skyblue", -Court.PADDLE_X - 15, court.paddles[0] - Court.REACH, 10, 2 * Court.REACH);
        fill("coral", Court.PADDLE_X + 5, court.paddles[1] - Court.REACH, 10, 2 * Court.REACH);
        fill("white", court.x + ahead * court.speedX - 5, court.y + ahead * court.speedY - 5, 10, 10);
        page.getElementById("score").setTextContent(court.scores[0] + " : " + court.scores[1]);
        page.getElementById("caption").setTextContent(Caption.of(net));
    }

    private void fill(String colour, double x, double y, double width, double height) {
        pen.setFillStyle(colour);
        pen.fillRect(x, y, width, height);
    }
}
