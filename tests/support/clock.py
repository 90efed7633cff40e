"""Lets time pass in a page, for the guard against double taps."""

DOUBLE_TAP = 550
"""Milliseconds after which a second tap in one place counts."""

SKIP_TIME = """(milliseconds) => {
    if (!window.skippedTime) {
        const now = performance.now.bind(performance);
        const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
        performance.now = () => now() + skippedTime;
        Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + skippedTime; } });
    }
    window.skippedTime = (window.skippedTime ?? 0) + milliseconds;
}"""
"""It moves the times of events and `performance.now`. Playwright's clock would also fire the page's timers."""
