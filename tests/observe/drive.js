// Appended to a timeline by test_timeline.py. It uses the page as a person would, and leaves what it saw in the title.
{
  const seen = { summary: element("summary").textContent, lanes: view.lanes.map(lane => lane.name), tips: [] };
  const box = canvas.getBoundingClientRect();
  const send = (Type, name, x, y, more) =>
    canvas.dispatchEvent(new Type(name, { clientX: box.left + x, clientY: box.top + y, ...more }));

  for (const lane of view.lanes.filter(lane => lane.pid !== VM_PROCESS)) {
    const span = lane.spans.find(span => span.name === "monitor wait" || span.name === "sleep");
    if (!span) continue;
    const x = () => xOf(span.ts + span.dur / 2);
    element("fit").click();
    for (let turn = 0; turn < 60 && span.dur < 20 * perPixel(); turn++)
      send(WheelEvent, "wheel", x(), middleOf(lane), { deltaY: -200 });
    draw();
    send(PointerEvent, "pointermove", x(), middleOf(lane));
    seen.tips.push({ title: element("tip-title").textContent, place: element("tip-place").textContent });
  }

  // The work of one picture, in rectangles and paths, with the whole run in view.
  seen.shapes = 0;
  for (const name of ["fillRect", "beginPath"]) pen[name] = () => { seen.shapes++; };
  element("fit").click();
  draw();
  seen.injected = document.querySelectorAll("b").length;
  document.title = encodeURIComponent(JSON.stringify(seen));
}
