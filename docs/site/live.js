// Only pages with live water fetch it.
if (document.querySelector("tarn-water")) import("./play/tarn.js");
