"""What the demo adds to simcord's page so that it behaves like a chat, not a test bench."""

from typing import Any, ClassVar

from aiohttp import web
from simcord.preview._server import PreviewServer

# Appended to simcord's app.js, whose `ui`, `state` and `dispatch` it uses.
SCRIPT = r"""
{
  document.title = "Jester demo";

  // The channel picker, which also takes the links that would lead to discord.com.
  const picker = Object.assign(document.createElement("select"), { id: "channel-picker", ariaLabel: "Channel" });
  const label = Object.assign(document.createElement("label"), { className: "viewer-control" });
  label.append("Channel ", picker);
  ui.viewer.parentElement.after(label);
  const visit = (channel_id) => dispatch("viewer", { viewer_id: state.viewerId, channel_id });
  picker.addEventListener("change", () => visit(picker.value));
  ui.timeline.addEventListener("click", (event) => {
    const link = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)/.exec(event.target.closest("a")?.href ?? "");
    if (!link) return;
    event.preventDefault();
    visit(link[1]);
  });
  ui.timeline.addEventListener("click", ({ target }) => {
    const id = target.closest("span.mention")?.dataset.channelId;
    if (id) visit(id);
  });
  // A bare link to a channel or a message shows as the channel's name.
  function nameLinks() {
    for (const link of ui.messageList.querySelectorAll("a.markdown-link")) {
      const [, id, message] = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)(\/\d+)?$/.exec(link.textContent) ?? [];
      const channel = state.snapshot?.channels.find((channel) => channel.id === id);
      if (!channel) continue;
      link.className = "mention";
      link.textContent = message ? `${channel.name} \u203a 💬` : channel.name;
    }
  }
  function listChannels() {
    if (!state.snapshot) return;
    const { channels, channelId } = state.snapshot;
    const shown = JSON.stringify([channels, channelId]);
    if (picker.dataset.shown === shown) return;
    picker.dataset.shown = shown;
    picker.replaceChildren(...channels.map(({ id, label }) => new Option(label, id, false, id === channelId)));
  }

  // A private message can be dismissed, which only this page knows.
  const dismissed = new Set();
  function offerDismissal() {
    for (const note of ui.messageList.querySelectorAll(".message-ephemeral-note")) {
      const message = note.closest("[data-message-id]");
      message.classList.toggle("dismissed", dismissed.has(message.dataset.messageId));
      if (note.querySelector("button")) continue;
      const onclick = () => { dismissed.add(message.dataset.messageId); offerDismissal(); };
      note.append(" · ", Object.assign(document.createElement("button"), { textContent: "Dismiss message", onclick }));
    }
  }

  // simcord keeps a menu's last choice for ever. Only an open menu needs it: the others show what the bot sent.
  const withDrafts = selections.renderOptions;
  selections.renderOptions = (modal = false) => {
    const options = withDrafts(modal);
    if (modal) return options;
    const sent = new Map();
    const inUse = (key) => state.dropdown?.key === key || state.pendingAction?.controlKey === key;
    return {
      ...options,
      draftValue: (key) => (inUse(key) ? options.draftValue(key) : sent.get(key)),
      onInit: (key, values) => {
        sent.set(key, values);
        if (!inUse(key)) options.onReconcileDraft(key, values);
        options.onInit(key, values);
      },
    };
  };
  // A choice that the bot refuses changes no message, so nothing else would redraw its menu.
  let choosing = false;
  function settleMenus() {
    if (choosing && !state.pendingAction) localRender(true);
    choosing = state.pendingAction?.kind === "select";
  }

  // Countdowns tick in place: redrawing their message each second would disturb its controls.
  const relative = new Intl.RelativeTimeFormat("en-US");
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  function tickCountdowns() {
    for (const time of document.querySelectorAll("time.discord-timestamp[datetime]")) {
      if (/[:/,]/.test(time.textContent)) continue; // A date or a time of day.
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
      const text = relative.format(Math.round(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  }

  // The status is shown only when something is wrong.
  const trouble = /uncertain|not completed|unavailable|connect|closed|ended/i;
  const showTrouble = () => ui.action.classList.toggle("trouble", trouble.test(ui.action.textContent));
  setInterval(() => { listChannels(); tickCountdowns(); settleMenus(); showTrouble(); }, 250);

  // A form opens on its close button, where the first space typed would dismiss it.
  ui.modal.addEventListener("focusin", ({ target, relatedTarget }) => {
    const opening = target.closest(".modal-header") && !ui.modal.contains(relatedTarget);
    if (opening && Date.now() >= pressedUntil) ui.modal.querySelector(".modal-input")?.focus();
  });

  // A redraw between press and release would swallow the click, so news waits for the release.
  let pressedUntil = 0;
  addEventListener("pointerdown", () => { pressedUntil = Date.now() + 1500; }, true);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => { pressedUntil = 0; }, true);
  const plainFetch = window.fetch;
  window.fetch = async (address, options) => {
    if (["run_command", "send_message", "click", "viewer"].includes(state.pendingAction?.kind)) following = true;
    choosing ||= state.pendingAction?.kind === "select";
    // An action calls off the poll in flight. That would log a failure, and simcord ignores a late answer anyway.
    const response = await plainFetch(address, { ...options, signal: undefined });
    while (Date.now() < pressedUntil) await new Promise((resolve) => setTimeout(resolve, 20));
    return response;
  };

  // Follow the end of the channel until the reader scrolls away, and again once they return or act.
  let following = true;
  let scrollingUntil = 0;
  const atEnd = () => ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight < 4;
  for (const gesture of ["wheel", "touchmove", "keydown"]) {
    ui.timeline.addEventListener(gesture, () => { scrollingUntil = Date.now() + 500; }, { passive: true });
  }
  ui.timeline.addEventListener("scroll", () => {
    if (atEnd() || Date.now() < Math.max(scrollingUntil, pressedUntil)) following = atEnd();
  });
  ui.historyOlder.addEventListener("click", () => { following = false; });
  const follow = () => { if (following) ui.timeline.scrollTop = ui.timeline.scrollHeight; };
  const redrawn = new MutationObserver(() => { tickCountdowns(); nameLinks(); offerDismissal(); follow(); });
  redrawn.observe(ui.messageList, { childList: true, subtree: true });
  const resized = new ResizeObserver(follow);
  resized.observe(ui.messageList);
  resized.observe(ui.timeline);
}
"""

STYLE = """
#messages-toggle, #messages-sidebar, #refresh, #capture-open, #inspector-toggle, #view-action-output {
  display: none !important;
}
#preview-workspace { display: flex; }
#preview-stage { flex: 1; }
#channel-message-list { padding-bottom: 16px; }
.message-edited-compact { display: none; }
/* A picture has no source until it has been fetched. It keeps its room meanwhile. */
#channel-message-list img:not([src]) { visibility: hidden; }
/* Text as Discord sets it: a blank line keeps its height, subtext is grey, and a time is on a chip. */
:is(.embed-card, .message-content) .markdown-paragraph + .markdown-paragraph { margin-top: 1.375em; }
.markdown-heading { font-weight: 700; }
h1.markdown-heading { font-size: 24px; line-height: 30px; }
h2.markdown-heading { font-size: 20px; line-height: 26px; }
.embed-description > .markdown-heading:first-child { margin-top: 0; }
.markdown-subtext { color: #9b9ca3; }
.discord-timestamp { padding: 0 2px; border-radius: 3px; color: inherit; background: #ffffff14; }
.inline-code { padding: 0 3px; border: 0; background: #0000004d; }
.message-ephemeral-note button { padding: 0; border: 0; color: var(--link-text); background: none; font: inherit; }
.dismissed { display: none !important; }
a.mention { text-decoration: none; }
span.mention { cursor: pointer; }
.avatar-bot svg { display: none; }
.avatar-bot::after { content: "🃏"; font-size: 24px; }
.embed-card:has(+ .embed-card) { margin-bottom: 4px; }
/* On a phone, the margins are narrow, and a thumbnail is smaller and stays beside the text. */
@container preview (max-width: 480px) {
  .embed-main-with-thumbnail { grid-template-columns: minmax(0, 1fr) 56px; gap: 8px; }
  #channel-message-list { margin: 0 -10px 0 -8px; width: auto; max-width: none; }
  #channel-timeline { overflow-x: hidden; }
  .embed-card { padding-inline: 10px 8px; }
}
#toolbar { flex-wrap: nowrap; }
#toolbar .session-menu { margin-left: auto; }
#action-status:not(.trouble) { display: none; }
#action-status.trouble {
  position: absolute; inset: 100% 0 auto; max-width: none; padding: 0 12px; background: #8b2c2c;
}
@media (max-width: 760px) {
  .preview-shell { --toolbar-height: 46px; }
  #toolbar .preview-brand { display: none; }
  #toolbar .viewer-control { flex: 1 1 auto; min-width: 0; gap: 0; font-size: 0; }
  #toolbar .viewer-control select { width: 100%; max-width: none; font-size: 13px; }
}
"""

ADDITIONS = {"/app.js": SCRIPT, "/preview.css": STYLE}
# simcord draws a channel's mention as its name alone, which two threads can share. This adds the id.
MENTION = '"command-mention", token.label || ""));'
MENTION_WITH_ID = MENTION + ' if (token.kind === "channel") target.lastChild.dataset.channelId = token.id;'
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><text y="16" font-size="16">🃏</text></svg>'


class PageServer(PreviewServer):
    """simcord's loopback server, with the demo's icon, and its script and style appended to simcord's."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | {"/favicon.ico": ""}

    async def _static(self, request: Any) -> Any:
        if request.path == "/favicon.ico":
            return web.Response(text=ICON, content_type="image/svg+xml")
        response = await super()._static(request)
        if request.path in ADDITIONS:
            response.text += ADDITIONS[request.path]
        elif request.path == "/text.js":
            response.text = response.text.replace(MENTION, MENTION_WITH_ID)
        return response
