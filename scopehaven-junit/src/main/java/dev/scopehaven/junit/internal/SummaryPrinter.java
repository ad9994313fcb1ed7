package dev.scopehaven.junit.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Prints each run's summary once, as the launcher's session ends, however often the exports were written in it. */
public final class SummaryPrinter implements LauncherSessionListener {

    /** The latest summaries of each open session; a test may start a launcher of its own. */
    private static final Deque<Map<Session, Supplier<String>>> PENDING = new ArrayDeque<>();

    /** Called by the service loader. */
    public SummaryPrinter() {}

    /** The summary is asked for as it is printed, since another fork may have added to the run by then. */
    static void offer(Session session, Supplier<String> summary) {
        synchronized (PENDING) {
            if (PENDING.isEmpty()) {
                System.out.println(summary.get());
            } else {
                PENDING.getLast().put(session, summary);
            }
        }
    }

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        synchronized (PENDING) {
            PENDING.addLast(new LinkedHashMap<>());
        }
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        synchronized (PENDING) {
            PENDING.removeLast().values().forEach(summary -> System.out.println(summary.get()));
        }
    }
}
