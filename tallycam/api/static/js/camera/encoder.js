// A worker that makes JPEGs. On the page's own thread Chrome encodes only while it is idle, and on
// Android waits up to four seconds for that.

const QUALITY = 0.85;
const canvas = new OffscreenCanvas(1, 1);

addEventListener("message", async ({ data: picture, ports: [reply] }) => {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  reply.postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY }));
});
