def pack(sizes, room):
    """Puts every item in a box that holds `room`. Returns the boxes, each as a list of positions in `sizes`."""
    boxes, left = [], 0
    for item, size in enumerate(sizes):
        if size > left:
            boxes.append([])
            left = room
        boxes[-1].append(item)
        left -= size
    return boxes
