-- Pandoc would fetch an image from another host, and stop at one that is missing. urok prints the description of both.
function Image(image)
  return image.caption
end
